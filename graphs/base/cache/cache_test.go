package cache

import (
	"strings"
	"sync"
	"testing"
)

// checkContents checks that the keys of c, which are letters from a to e, are expectedKeys, and that its total cost
// is expectedCost. It marks the keys as used in alphabetical order.
func checkContents(t *testing.T, c *Cache[string, int], expectedKeys string, expectedCost int) {
	t.Helper()
	actualKeys := ""
	for key := range strings.SplitSeq("abcde", "") {
		if _, ok := c.Get(key); ok {
			actualKeys += key
		}
	}
	if actualKeys != expectedKeys || c.TotalCost() != expectedCost {
		t.Errorf("got keys %q with cost %d, expected %q with cost %d", actualKeys, c.TotalCost(), expectedKeys,
			expectedCost)
	}
}

func TestZeroValueIsUnbounded(t *testing.T) {
	var c Cache[string, int]
	checkContents(t, &c, "", 0)
	c.Add("a", 7, 1<<20)
	c.Add("b", 8, 1<<20)
	checkContents(t, &c, "ab", 1<<21)
	if actual, _ := c.Get("a"); actual != 7 {
		t.Errorf("Get returned %d, expected 7", actual)
	}
}

func TestAddReturnsExistingValue(t *testing.T) {
	var c Cache[string, int]
	first, second := c.Add("a", 7, 1), c.Add("a", 8, 5)
	if first != 7 || second != 7 {
		t.Errorf("Add returned %d and %d, expected 7 both times", first, second)
	}
	checkContents(t, &c, "a", 1)
}

func TestEvictAllClearsFullCache(t *testing.T) {
	c := &Cache[string, int]{Capacity: 5}
	c.Add("a", 0, 2)
	c.Add("b", 0, 3)
	checkContents(t, c, "ab", 5)
	c.Add("c", 0, 1)
	checkContents(t, c, "c", 1)
}

func TestLeastRecentlyUsedEntriesAreEvicted(t *testing.T) {
	c := &Cache[string, int]{Capacity: 4, Policy: EvictLeastRecentlyUsed}
	for key := range strings.SplitSeq("abcd", "") {
		c.Add(key, 0, 1)
	}
	c.Get("a")
	c.Add("b", 0, 1)
	c.Add("e", 0, 2)
	checkContents(t, c, "abe", 4)
}

func TestOversizedValueIsNotStored(t *testing.T) {
	for _, policy := range []EvictionPolicy{EvictAll, EvictLeastRecentlyUsed} {
		c := &Cache[string, int]{Capacity: 2, Policy: policy}
		c.Add("a", 0, 1)
		actual := c.Add("b", 7, 3)
		if actual != 7 {
			t.Errorf("policy %d: Add returned %d, expected 7", policy, actual)
		}
		checkContents(t, c, "a", 1)
	}
}

func TestDeleteAndClearReleaseCapacity(t *testing.T) {
	for _, policy := range []EvictionPolicy{EvictAll, EvictLeastRecentlyUsed} {
		c := &Cache[string, int]{Capacity: 3, Policy: policy}
		c.Add("a", 0, 1)
		c.Add("b", 0, 2)
		c.Delete("b")
		c.Delete("e")
		c.Add("c", 0, 2)
		checkContents(t, c, "ac", 3)
		c.Clear()
		checkContents(t, c, "", 0)
	}
}

func TestConcurrentUseRespectsCapacity(t *testing.T) {
	const capacity = 8
	for _, policy := range []EvictionPolicy{EvictAll, EvictLeastRecentlyUsed} {
		c := &Cache[int, int]{Capacity: capacity, Policy: policy}
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				for i := range 5000 {
					key := i % 13
					actual, ok := c.Get(key)
					if !ok {
						actual = c.Add(key, key*key, 1)
					}
					totalCost := c.TotalCost()
					if actual != key*key || totalCost > capacity {
						t.Errorf("policy %d: key %d has value %d, and the total cost is %d", policy, key, actual,
							totalCost)
						return
					}
				}
			})
		}
		group.Wait()
	}
}

func TestGetDoesNotAllocate(t *testing.T) {
	var c Cache[string, int]
	key := []byte("key")
	c.Add(string(key), 7, 1)
	allocationCount := testing.AllocsPerRun(10, func() { c.Get(string(key)) })
	if allocationCount != 0 {
		t.Errorf("Get made %g allocations, expected 0", allocationCount)
	}
}
