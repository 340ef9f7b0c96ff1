package quad

// MaxLevel bounds a tree, and with it the depth of every recursion. A browser's stack cannot grow as Go's does:
// that of Chromium's workers ends at about 8,000 levels of HashLife.
const MaxLevel = 2048
