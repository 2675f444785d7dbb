"""Long-term memory that is searched by meaning. ChromaDB is loaded only when it is used."""
