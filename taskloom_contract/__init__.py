"""What every layer and every client agrees on: requests, resources and errors."""
