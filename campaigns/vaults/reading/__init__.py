"""Reading a vault's files and notes. Nothing here touches the database."""
