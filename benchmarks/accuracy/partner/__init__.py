"""The closest person in photos: Creepic as published beside the shipped model."""
