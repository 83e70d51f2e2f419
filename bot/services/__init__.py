"""One function per use case. Each checks the caller's permissions and then calls the rules."""
