"""An evolved chart, for the terminal, as a picture and as JSON."""
