"""LangChain's `create_agent`, through a copy of its graph whose nodes take steps."""
