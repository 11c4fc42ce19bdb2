# cautious: removes only old sessions of projects that have been gone for a month.
# Preview with "sessionctl apply --dry-run". What a rule removes stays in the trash for 14 days.
version: 1

schedule: "30 3 * * *"

rules:
  # A session that you gave a name with /rename is never removed.
  - name: named
    action: retain
    match: { named: true }

  # Every project keeps its newest sessions, however old they get.
  - name: recent-per-project
    action: retain
    last: 20
    per: project
    except: { orphaned: true }

  # The month of grace is for a project that was only moved: see "sessionctl relink".
  - name: old-orphans
    action: prune
    match: { orphaned: true, missingFor: 30d, olderThan: 90d }

  # Checkpoints and task lists of sessions that no longer exist.
  - name: traces
    action: sweep
    what: traces
    olderThan: 30d

tests:
  - name: a named session outlives its project
    session: { named: true, age: 2y, missingFor: 1y }
    expect: retain

  - name: a project that has only just gone keeps its sessions
    session: { age: 1y, missingFor: 3d }
    expect: keep

  - name: an old session of a project long gone is pruned
    session: { age: 1y, missingFor: 60d }
    expect: { verdict: prune, rule: old-orphans }
