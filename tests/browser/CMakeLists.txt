# The tests that drive a browser.
