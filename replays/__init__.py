"""What reads a record: frames, verifying, the audit and reproduction."""
