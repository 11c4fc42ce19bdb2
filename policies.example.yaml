# A policy that uses most of the language. docs/policy.md explains each key.
version: 1

# When "sessionctl schedule install" and "sessionctl daemon" apply it.
schedule: "30 3 * * *"

# Only a profile that does not exist yet, or lies somewhere unusual, has to be declared.
profiles:
  backup: ~/.claude-profiles/backup

# Each of these has its default value.
safety:
  minIdle: 1h
  trashFor: 14d

# Their order changes nothing, and retain always wins.
rules:
  - name: client-work
    action: retain
    match: { project: ~/work/acme }

  - name: named-for-a-year
    action: retain
    match: { named: true, newerThan: 1y }

  - name: recent-per-project
    action: retain
    last: 20
    per: project
    except: { orphaned: true }

  - name: back-up-long-conversations
    action: handoff
    to: backup
    mode: copy
    match: { olderThan: 1d, turns: { min: 10 } }

  - name: keep-small
    action: archive
    compress: true
    match: { olderThan: 30d }

  # Only a rule that says "archived: true" removes anything from the archive.
  - name: old-orphans
    action: prune
    match: { archived: true, orphaned: true, olderThan: 30d }

  - name: old-and-backed-up
    action: prune
    match: { archived: true, olderThan: 90d, backedUpIn: backup }

  - name: disk-budget
    action: prune
    match: { archived: true }
    maxSize: 5GB
    per: profile

  - name: leftovers
    action: sweep
    what: [traces, caches]
    olderThan: 30d

doctor:
  failOn: error
  checks:
    disk-usage: { level: warn, max: 10GB }
    permissions: error
    orphans: "off"

# "sessionctl test" runs these without looking at any store.
tests:
  - name: client work outlives its checkout
    session: { project: ~/work/acme/api, age: 2y, orphaned: true }
    expect: retain
