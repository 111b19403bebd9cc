"""Friendship from co-occurrence: the published attacks beside the shipped one."""
