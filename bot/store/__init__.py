"""SQL storage. It keeps bytes and the ledger's rows, and knows no rules."""
