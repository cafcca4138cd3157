"""The web app. It parses, calls the library and presents; it holds no blackjack logic."""
