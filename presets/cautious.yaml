# cautious: packs what Claude Code would have deleted, and removes no conversation.
# Preview with "sessionctl apply --dry-run". What a rule removes stays in the trash for 14 days.
version: 1

schedule: "30 3 * * *"

rules:
  # A session that you gave a name with /rename is never pruned, and stays in Claude Code's own picker for three months.
  # Codex names its threads by itself, so they are packed all the same.
  - name: named
    action: retain
    match: { named: true, agent: claude }
    archiveAfter: 90d

  # Each project's newest sessions stay there as long.
  - name: recent-per-project
    action: retain
    last: 3
    per: project
    match: { newerThan: 90d }
    except: { orphaned: true }

  # "sessionctl find" still finds these, and "sessionctl resume" continues one.
  - name: keep-small
    action: archive
    compress: true
    match: { olderThan: 30d }

  # Files of sessions that no longer exist, debug logs, pastes and the like.
  - name: leftovers
    action: sweep
    what: [traces, caches]
    olderThan: 30d

tests:
  - name: a named session is packed after three months, and then retained
    sessions:
      - { named: true, age: 80d, missingFor: 60d, expect: retain }
      - { named: true, age: 100d, expect: archive }
      - { named: true, age: 2y, archived: true, expect: retain }

  - name: a quiet project's last session is packed after three months
    sessions: [{ age: 80d }, { age: 100d }]
    expect: [retain, archive]

  - name: a project that is long gone keeps its sessions, packed
    session: { age: 5y, missingFor: 4y }
    expect: { verdict: archive, rule: keep-small }
