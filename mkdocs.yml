site_name: labkit manual
site_dir: site/manual
use_directory_urls: false  # so that it can be read from a folder too
strict: true
hooks: [docs/site_hooks.py]

# The teaching plans give the labs' answers away.
exclude_docs: |
  /teach/lab[0-9].md
  /site_hooks.py
  __pycache__/

validation:
  omitted_files: warn
  anchors: warn
  unrecognized_links: warn

theme:
  name: material
  font: false  # the pages ask no other host for anything
  features: [navigation.sections, navigation.footer, content.code.copy, search.highlight]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default}
    - {media: "(prefers-color-scheme: dark)", scheme: slate}

extra:
  generator: false

markdown_extensions:
  - tables
  - toc: {permalink: true}
  - pymdownx.highlight
  - pymdownx.superfences

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            heading_level: 2
            show_source: false
            show_bases: false
            separate_signature: true
            filters: ["!^_"]
            docstring_options: {warn_missing_types: false}

nav:
  - README.md
  - Learn:
      - learn/browser.md
      - learn/installing.md
      - learn/goal-checks.md
      - learn/attack.md
      - learn/drafts.md
      - learn/repos.md
      - learn/claims.md
      - learn/episodes.md
      - learn/problems.md
      - learn/agreement.md
      - learn/exploit-log.md
      - learn/models.md
      - learn/rewards.md
  - Teach:
      - teach/handing-out.md
      - teach/grading.md
      - teach/term.md
      - teach/new-lab.md
      - teach/adding-exercises.md
      - teach/existing-course.md
      - teach/lesson-kit.md
      - teach/site.md
  - Reference:
      - reference/glossary.md
      - reference/commands.md
      - reference/library.md
      - reference/packages.md
      - reference/isolation.md
      - reference/benchmarks.md
      - reference/agreement-methods.md
      - reference/hillclimb.md
  - Develop:
      - develop/architecture.md
      - develop/testing.md
