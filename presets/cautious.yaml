# cautious: packs what Claude Code would have deleted, and loses no conversation of a project that still exists.
# Preview with "sessionctl apply --dry-run". What a rule removes stays in the trash for 14 days.
version: 1

schedule: "30 3 * * *"

rules:
  # A session that you gave a name with /rename is never removed.
  - name: named
    action: retain
    match: { named: true }

  # Every project's newest sessions stay in Claude Code's own picker, however old they get.
  - name: recent-per-project
    action: retain
    last: 3
    per: project
    except: { orphaned: true }

  # "sessionctl sessions --grep" still finds these, and "sessionctl resume" continues one.
  - name: keep-small
    action: archive
    compress: true
    match: { olderThan: 30d }

  # The month of grace is for a project that was only moved: see "sessionctl relink".
  - name: old-orphans
    action: prune
    match: { archived: true, orphaned: true, missingFor: 30d, olderThan: 90d }

  # Files of sessions that no longer exist, debug logs, pastes and the like.
  - name: leftovers
    action: sweep
    what: [traces, caches]
    olderThan: 30d

tests:
  - name: a named session outlives its project
    session: { named: true, age: 2y, missingFor: 1y }
    expect: retain

  - name: a project that has only just gone keeps its sessions
    session: { age: 1y, missingFor: 3d }
    expect: { verdict: archive, rule: keep-small }

  - name: an old session of a project long gone is pruned
    session: { age: 1y, missingFor: 60d }
    expect: { verdict: prune, rule: old-orphans }
