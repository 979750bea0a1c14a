"""The browser, through Playwright: starting it, asking it about a page, and barring its writes."""
