"""The story on every screen: scenes, posts, clocks and faces."""
