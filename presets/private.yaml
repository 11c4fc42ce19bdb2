# private: keeps as little on the disk as is practical.
# Preview with "sessionctl apply --dry-run". Deleting is not erasing: rotate any secret that a session saw.
version: 1

schedule: "30 3 * * *"

safety:
  # Time enough to undo a night's mistake, and no more.
  trashFor: 3d

rules:
  # Naming a session with /rename buys it three months, unless it saw a credential.
  - name: named
    action: retain
    match: { named: true, newerThan: 90d }
    except: { containsSecret: true }

  # The first run with this rule reads every byte of every session.
  - name: saw-a-secret
    action: prune
    match:
      - { containsSecret: true, olderThan: 3d }
      - { containsSecret: true, olderThan: 3d, archived: true }

  # The archive has what an earlier policy packed.
  - name: old
    action: prune
    match:
      - { olderThan: 14d }
      - { olderThan: 14d, archived: true }

  # Files of sessions that no longer exist, debug logs, pastes and the like.
  - name: leftovers
    action: sweep
    what: [traces, caches]
    olderThan: 3d

  # What was typed and pasted in a session, once that has left the trash.
  - name: typed-prompts
    action: sweep
    what: history
    olderThan: 3d
    permanent: true

doctor:
  checks:
    permissions: error
    secrets: warn

tests:
  - name: a name keeps a session past two weeks
    session: { named: true, age: 60d }
    expect: retain

  - name: but not one that saw a secret
    session: { named: true, age: 4d, containsSecret: true }
    expect: { verdict: prune, rule: saw-a-secret }

  - name: everything else goes after two weeks
    session: { age: 15d }
    expect: { verdict: prune, rule: old }

  - name: and so does what an earlier policy archived
    sessions:
      - { age: 15d, archived: true }
      - { age: 4d, archived: true, containsSecret: true }
    expect: prune
