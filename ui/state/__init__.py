"""What a visitor has loaded and chosen."""
