# keep-everything: removes no session, and stops Claude Code from deleting any after 30 days.
# Preview with "sessionctl apply --dry-run".
version: 1

schedule: "30 3 * * *"

rules:
  # Each session also gets a safety copy in the vault. On the same disk that takes no space.
  - name: everything
    action: retain

  # Debug logs, shell snapshots and the like, which Claude Code no longer cleans up either.
  - name: caches
    action: sweep
    what: caches
    olderThan: 30d

tests:
  - name: even an old session of a deleted project stays
    session: { age: 10y, missingFor: 5y }
    expect: retain
