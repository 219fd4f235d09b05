package value

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// A wordSet numbers distinct 64-bit keys in insertion order. It uses linear probing in a table of 4-byte
// entries, so on millions of keys it has far fewer cache misses than a Go map.
type wordSet struct {
	keys  []uint64
	slots []int32 // a key's number plus one, or 0 if free
	shift int
}

func newWordSet(capacity int) *wordSet {
	sizeBits := bits.Len(uint(2 * max(capacity, 2)))
	return &wordSet{
		keys: allocate[uint64](1 << (sizeBits - 1))[:0], slots: allocate[int32](1 << sizeBits), shift: 64 - sizeBits,
	}
}

// findSlot returns the slot that holds key, or the free slot where key would be inserted.
func (s *wordSet) findSlot(key uint64) *int32 {
	const goldenRatioMultiplier = 0x9E3779B97F4A7C15
	for i := (key ^ key>>32) * goldenRatioMultiplier >> s.shift; ; i = (i + 1) & uint64(len(s.slots)-1) {
		slot := &s.slots[i]
		if *slot == 0 || s.keys[*slot-1] == key {
			return slot
		}
	}
}

// groupWords is GroupElements for 64-bit keys. The table starts small and grows by growthFactor, so that it
// fits in the cache when there are few groups.
func groupWords(keys []uint64) (set *wordSet, groups []int32, firstIndexes []int) {
	const initialCapacity, growthFactor = 4096, 16
	set, groups = newWordSet(min(len(keys), initialCapacity)), allocate[int32](len(keys))
	for i, key := range keys {
		slot := set.findSlot(key)
		Checkpoint(i)
		if *slot == 0 {
			if len(set.keys) == cap(set.keys) {
				set = set.withCapacity(min(len(keys), growthFactor*len(set.keys)))
				slot, firstIndexes = set.findSlot(key), slices.Grow(firstIndexes, cap(set.keys)-len(firstIndexes))
			}
			set.keys, firstIndexes = append(set.keys, key), append(firstIndexes, i)
			*slot = int32(len(firstIndexes))
		}
		groups[i] = *slot - 1
	}
	return set, groups, firstIndexes
}

func (s *wordSet) withCapacity(capacity int) *wordSet {
	resizedSet := newWordSet(capacity)
	for i, key := range s.keys {
		Checkpoint(i)
		resizedSet.keys = append(resizedSet.keys, key)
		*resizedSet.findSlot(key) = int32(len(resizedSet.keys))
	}
	return resizedSet
}

// hashedBit marks a word that is a hash, and so may collide with that of another key.
const hashedBit = 1 << 63

// hashKeys returns a 64-bit word for each of keys. A string of under 8 bytes is packed into its word instead
// of hashed.
func hashKeys[K comparable](seed maphash.Seed, keys []K) []uint64 {
	words := allocate[uint64](len(keys))
	texts, areStrings := any(keys).([]string)
	for i := range keys {
		switch {
		case !areStrings:
			words[i] = maphash.Comparable(seed, keys[i]) | hashedBit
		case len(texts[i]) >= 8:
			words[i] = maphash.String(seed, texts[i]) | hashedBit
		default:
			text := texts[i]
			word := uint64(len(text))
			for j := range len(text) {
				word = word<<8 | uint64(text[j])
			}
			words[i] = word
		}
	}
	return words
}

// groupKeys is GroupElements for keys wider than a word. It groups their hashes and then verifies the keys,
// so that probing the table never loads a key. On a hash collision it retries with another seed.
func groupKeys[K comparable](keys []K) (groups []int32, firstIndexes []int) {
	if isScanFaster(len(keys), len(keys)) {
		return groupByScan(keys)
	}
	words := hashKeys(maphash.MakeSeed(), keys)
	_, groups, firstIndexes = groupWords(words)
	for i, word := range words {
		Checkpoint(i)
		if word&hashedBit != 0 && keys[i] != keys[firstIndexes[groups[i]]] {
			return groupKeys(keys)
		}
	}
	return groups, firstIndexes
}

// isScanFaster reports whether a linear search for keyCount keys among tableLength entries is faster than
// building a hash table.
func isScanFaster(keyCount, tableLength int) bool {
	return min(keyCount, tableLength) <= 4 || keyCount*tableLength <= 256
}

func groupByScan[K comparable](keys []K) (groups []int32, firstIndexes []int) {
	groups, firstIndexes = make([]int32, len(keys)), make([]int, 0, len(keys))
	for i, key := range keys {
		firstIndex := slices.Index(keys[:i], key)
		if firstIndex >= 0 {
			groups[i] = groups[firstIndex]
		} else {
			groups[i], firstIndexes = int32(len(firstIndexes)), append(firstIndexes, i)
		}
	}
	return groups, firstIndexes
}

func matchByScan[K comparable](keys, table []K) []int {
	return Map(keys, func(key K) int { return slices.Index(table, key) })
}

func matchWords(keys, table []uint64) []int {
	if isScanFaster(len(keys), len(table)) {
		return matchByScan(keys, table)
	}
	set, _, firstIndexes := groupWords(table)
	firstIndexes = slices.Insert(firstIndexes, 0, -1)
	positions := allocate[int](len(keys))
	for i, key := range keys {
		positions[i] = firstIndexes[*set.findSlot(key)]
		Checkpoint(i)
	}
	return positions
}

// matchKeys is matchWords for keys wider than a word. It handles collisions as groupKeys does.
func matchKeys[K comparable](keys, table []K) []int {
	if isScanFaster(len(keys), len(table)) {
		return matchByScan(keys, table)
	}
	seed := maphash.MakeSeed()
	words := hashKeys(seed, keys)
	positions := matchWords(words, hashKeys(seed, table))
	for i, p := range positions {
		Checkpoint(i)
		if p >= 0 && words[i]&hashedBit != 0 && keys[i] != table[p] {
			return matchKeys(keys, table)
		}
	}
	return positions
}

func doublesToWords(numbers []float64) []uint64 {
	keys := allocate[uint64](len(numbers))
	for i, x := range numbers {
		keys[i] = doubleToKey(x)
	}
	return keys
}

func integersToWords(numbers []int32) []uint64 {
	return Map(numbers, func(n int32) uint64 { return uint64(uint32(n)) })
}

func complexesToKeys(numbers []complex128) [][2]uint64 {
	return Map(numbers, func(z complex128) [2]uint64 { return [2]uint64{doubleToKey(real(z)), doubleToKey(imag(z))} })
}
