"""Scripts that make the files shipped with the package."""
