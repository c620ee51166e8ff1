"""What every view at a table needs: permissions, forms, replies and trays."""
