"""Actions that change a campaign. Each checks who may take it."""
