"""The tests of the web pages. They are a package so that they can share one browser."""
