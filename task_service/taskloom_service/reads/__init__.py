"""Every query whose result a route or a page shows."""
