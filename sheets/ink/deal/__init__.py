"""The Dean’s Deal: Stress and Stain that come with no test."""
