"""Other frameworks' agents, run on the journal. Each framework has a folder with its adapter."""
