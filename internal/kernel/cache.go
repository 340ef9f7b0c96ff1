package kernel

import "sync"

// A cache remembers what was costly to make. The zero cache is empty, and any goroutine may use it.
type cache[K comparable, V any] struct {
	mutex   sync.Mutex
	entries map[K]*entry[V]
}

type entry[V any] struct {
	once  sync.Once
	value V
}

// cacheEntries bounds a cache, for a program that goes through many rules or many sizes.
const cacheEntries = 256

func (c *cache[K, V]) get(key K, build func() V) V {
	c.mutex.Lock()
	e := c.entries[key]
	if e == nil {
		if len(c.entries)%cacheEntries == 0 {
			c.entries = map[K]*entry[V]{}
		}
		e = new(entry[V])
		c.entries[key] = e
	}
	c.mutex.Unlock()
	e.once.Do(func() { e.value = build() })
	return e.value
}
