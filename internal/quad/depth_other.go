//go:build !js

package quad

// MaxLevel bounds a tree, and with it the depth of every recursion: 2^40000 has about 12,000 digits.
const MaxLevel = 40000
