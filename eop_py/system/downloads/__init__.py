"""Finds a resource on this machine or downloads it, and verifies its checksums."""
