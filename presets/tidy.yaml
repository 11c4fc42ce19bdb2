# tidy: keeps what you are likely to come back to, packs the rest after a month, and lets it go after half a year.
# Preview with "sessionctl apply --dry-run". What a rule removes stays in the trash for 14 days.
version: 1

schedule: "30 3 * * *"

# Some session comes of age nearly every night. This makes one message a week of them.
safety: { pruneEvery: 7d }

rules:
  # A session that you gave a name with /rename is never removed.
  # Codex names its threads by itself. Those are packed, and "named: false" keeps them from being pruned.
  - name: named
    action: retain
    match: { named: true, agent: claude }

  - name: recent-per-project
    action: retain
    last: 10
    per: project
    except: { orphaned: true }

  # "sessionctl find" still finds these, and "sessionctl resume" continues one.
  - name: keep-small
    action: archive
    compress: true
    match: { olderThan: 30d }

  # The week of grace is for a project that was only moved: see "sessionctl relink".
  - name: orphans
    action: prune
    match: { archived: true, orphaned: true, missingFor: 7d, olderThan: 30d, named: false }

  # Runs of "claude -p" and of the SDK. A longer one may be a conversation in an editor.
  - name: headless
    action: prune
    match:
      - { origin: headless, turns: { max: 2 }, olderThan: 14d, named: false }
      - { origin: headless, turns: { max: 2 }, olderThan: 14d, named: false, archived: true }

  - name: old
    action: prune
    match: { archived: true, olderThan: 180d, named: false }

  # Files of sessions that no longer exist, debug logs, pastes and the like.
  - name: leftovers
    action: sweep
    what: [traces, caches]
    olderThan: 30d

tests:
  - name: a quiet project keeps its last session
    session: { age: 2y }
    expect: { verdict: retain, rule: recent-per-project }

  - name: a scripted run goes after two weeks
    session: { origin: headless, age: 15d }
    expect: { verdict: prune, rule: headless }

  - name: an editor's conversation is no script
    session: { origin: headless, turns: 30, age: 15d }
    expect: retain

  - name: a session is packed after a month
    session: { age: 40d, missingFor: 3d }
    expect: { verdict: archive, rule: keep-small }

  - name: a deleted project's session goes after a month
    session: { age: 40d, missingFor: 10d }
    expect: { verdict: prune, rule: orphans }
