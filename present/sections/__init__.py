"""The sections of each topic. document.py puts them in order."""
