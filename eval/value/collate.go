package value

import (
	"cmp"
	"sync"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
)

// A collator orders text as an English locale does, so "a" comes before "B". Construction is slow, and a
// collator is not safe for concurrent use.
type collator struct {
	*collate.Collator
	keys collate.Buffer
}

var collatorPool = sync.Pool{New: func() any { return &collator{Collator: collate.New(language.AmericanEnglish)} }}

// acquireCollator returns a collator from the pool. Its sort keys are valid until release is called.
func acquireCollator() *collator { return collatorPool.Get().(*collator) }

func (c *collator) release() {
	c.keys = collate.Buffer{}
	collatorPool.Put(c)
}

// compare orders a and b by the locale and breaks ties bytewise, as sorting does.
func (c *collator) compare(a, b string) int { return cmp.Or(c.CompareString(a, b), cmp.Compare(a, b)) }
