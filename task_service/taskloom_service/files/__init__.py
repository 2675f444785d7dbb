"""Where the content of artifacts is kept: in the database, or in a bucket."""
