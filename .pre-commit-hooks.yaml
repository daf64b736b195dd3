- id: hologres-with
  name: hologres-with check
  description: Checks the Hologres options in Flink SQL, also inside Java, Kotlin, Scala, Python and Markdown
  entry: hologres-with check
  language: python
  files: (?i)\.((sql|ddl|fsql|flinksql|fql)(\.(j2|jinja2?|tm?pl|template))?|java|kts?|scala|sc|py|md|markdown)$
  # The command already uses every core.
  require_serial: true
  # pre-commit otherwise hides the output of a hook that passes, and with it every warning.
  verbose: true
