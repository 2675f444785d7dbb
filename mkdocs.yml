site_name: Taskloom
site_description: Durable background jobs for LLM agents, on Celery, Redis and SQL.
strict: true

# Web fonts and `repo_url` would each make readers' browsers call another site.
theme:
  name: material
  font: false
  features: [navigation.sections, navigation.footer, content.code.copy]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      toggle: {icon: material/weather-night, name: Dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      toggle: {icon: material/weather-sunny, name: Light}

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

markdown_extensions:
  - tables
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}

nav:
  - Taskloom: index.md
  - quickstart.md
  - How-to:
      - Agents:
          - how-to/adopt.md
          - how-to/tools.md
          - how-to/children.md
          - how-to/models.md
          - how-to/tiers.md
          - how-to/planners.md
          - how-to/context-and-memory.md
          - how-to/vector-memory.md
          - how-to/artifacts.md
          - how-to/caching.md
      - Processes:
          - how-to/workflows.md
          - how-to/files.md
      - Developing:
          - how-to/debugging.md
          - how-to/testing.md
          - how-to/replay.md
      - Safety:
          - how-to/policy.md
          - how-to/approvals.md
          - how-to/guardrails.md
          - how-to/budgets.md
      - Customers:
          - how-to/tenants.md
          - how-to/roles.md
          - how-to/usage.md
          - how-to/chat.md
          - how-to/erasure.md
      - Running jobs:
          - how-to/console.md
          - how-to/control.md
          - how-to/bulk.md
          - how-to/events.md
          - how-to/schedules.md
          - how-to/flower.md
          - how-to/retention.md
      - Other systems:
          - how-to/webhooks.md
          - how-to/celery.md
          - how-to/mcp.md
  - Reference:
      - reference/python.md
      - reference/client.md
      - reference/http.md
      - reference/cli.md
      - reference/settings.md
      - reference/versions.md
      - glossary.md
  - Operations:
      - operations/deploy.md
      - operations/shared-database.md
      - operations/monitoring.md
      - operations/failures.md
      - operations/upgrade-and-backup.md
  - guarantees.md
  - architecture.md
  - performance.md
  - contributing.md
