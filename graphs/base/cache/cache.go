// Package cache provides a generic in-memory cache with an optional bound on its size.
package cache

import (
	"slices"
	"sync"
)

// An EvictionPolicy selects the entries that a full Cache removes.
type EvictionPolicy uint8

const (
	// EvictAll removes every entry. Lookups then write nothing, so they run in parallel.
	EvictAll EvictionPolicy = iota
	// EvictLeastRecentlyUsed removes the entries with the oldest Get or Add. A lookup takes time linear in the
	// number of entries, so it is for small caches.
	EvictLeastRecentlyUsed
)

// A Cache maps keys to values, each with a cost in a unit that the caller defines. The zero value is an empty,
// unbounded cache. Its methods are safe for concurrent use; set Capacity and Policy before calling them.
type Cache[K comparable, V any] struct {
	Capacity int // the maximum total cost; 0 means unbounded
	Policy   EvictionPolicy

	mutex     sync.RWMutex
	entries   map[K]entry[V]
	totalCost int
	useOrder  []K // least recently used first; empty under EvictAll
}

type entry[V any] struct {
	value V
	cost  int
}

// Get returns the value for key, and whether the cache has one. It does not retain key.
func (c *Cache[K, V]) Get(key K) (value V, ok bool) {
	if c.Policy == EvictAll {
		c.mutex.RLock()
		defer c.mutex.RUnlock()
	} else {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.markUsed(key)
	}
	e, ok := c.entries[key]
	return e.value, ok
}

// Add stores value under key and returns it, after evicting entries if cost would exceed the remaining capacity.
// If key is already present, it returns the existing value instead, so concurrent callers share one value. A value
// whose cost exceeds Capacity is returned but not stored.
func (c *Cache[K, V]) Add(key K, value V, cost int) V {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if existingEntry, ok := c.entries[key]; ok {
		c.markUsed(key)
		return existingEntry.value
	}
	if c.Capacity > 0 && cost > c.Capacity {
		return value
	}
	for c.Capacity > 0 && c.totalCost+cost > c.Capacity {
		if c.Policy == EvictAll {
			c.removeAll()
		} else {
			c.removeEntry(c.useOrder[0])
		}
	}
	if c.entries == nil {
		c.entries = map[K]entry[V]{}
	}
	c.entries[key] = entry[V]{value, cost}
	c.totalCost += cost
	if c.Policy == EvictLeastRecentlyUsed {
		c.useOrder = append(c.useOrder, key)
	}
	return value
}

// Delete removes the entry for key, if there is one.
func (c *Cache[K, V]) Delete(key K) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.removeEntry(key)
}

// Clear removes every entry.
func (c *Cache[K, V]) Clear() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.removeAll()
}

// TotalCost returns the sum of the entries' costs.
func (c *Cache[K, V]) TotalCost() int {
	c.mutex.RLock()
	defer c.mutex.RUnlock()
	return c.totalCost
}

// markUsed moves key, if present, to the end of c.useOrder. It does not store its argument, which would make the
// keys of Get escape to the heap.
func (c *Cache[K, V]) markUsed(key K) {
	for i := range len(c.useOrder) - 1 {
		if c.useOrder[i] == key {
			c.useOrder[i], c.useOrder[i+1] = c.useOrder[i+1], c.useOrder[i]
		}
	}
}

func (c *Cache[K, V]) removeEntry(key K) {
	c.totalCost -= c.entries[key].cost
	delete(c.entries, key)
	c.useOrder = slices.DeleteFunc(c.useOrder, func(other K) bool { return other == key })
}

func (c *Cache[K, V]) removeAll() {
	clear(c.entries)
	c.totalCost, c.useOrder = 0, nil
}
