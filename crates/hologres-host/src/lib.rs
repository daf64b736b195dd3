//! Finds the Flink SQL in Java, Kotlin, Scala, Python and Markdown.
