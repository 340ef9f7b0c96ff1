// The page as it came, before any script has changed it.

export const blankPage = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
