import Platform

/// The reference manual, generated from the same declarations as the parser and the help.
extension Program {
  private var commonFlags: (title: String, terms: [(String, String)]) { ("Flags for every command", options.terms) }

  /// Returns the man page. Each of `sections` is a list of names and their meanings, placed after the commands.
  package func manPage(version: String, sections: [(title: String, terms: [(String, String)])]) -> String {
    func escaped(_ scalar: Unicode.Scalar) -> String {
      switch scalar {
      case "\\": "\\e"
      case "-": "\\-"
      default: scalar.isASCII ? String(scalar) : "\\[u\(Int(scalar.value).padded(to: 4, radix: 16).uppercased())]"
      }
    }
    func text(_ text: String) -> String {
      "\\&" + text.replacing("…", with: "...").unicodeScalars.map(escaped).joined()
    }
    func terms(_ terms: [(String, String)]) -> [String] { terms.flatMap { [".TP", "\\fB\(text($0))\\fR", text($1)] } }
    func examples(_ command: Command<Context>) -> [String] {
      [".EX"] + command.examples.map { text("\(name) \($0)") } + [".EE"]
    }

    var lines = [
      ".TH \(name.uppercased()) 1 \"\" \"\(name) \(version)\"", ".SH NAME", "\(name) \\- \(summary)", ".SH SYNOPSIS",
      ".B \(name)", "[COMMAND] [FLAGS]",
    ]
    lines += [".SH DESCRIPTION", text(root.details ?? ""), ".PP"] + examples(root)
    for (title, commands) in groups {
      lines.append(".SH \(title.uppercased())")
      for command in commands {
        lines +=
          terms([(command.usage, command.description)]) + [".RS"]
          + terms(command.options.terms) + [".PP"] + examples(command) + [".RE"]
      }
    }
    for (title, entries) in [commonFlags] + sections {
      lines += [".SH \(title.uppercased())"] + terms(entries)
    }
    return (lines + [".SH CREDITS", text(notice)]).joined(separator: "\n") + "\n"
  }

  package func markdown(sections: [(title: String, terms: [(String, String)])]) -> String {
    func table(_ title: String, _ terms: [(String, String)]) -> [String] {
      guard !terms.isEmpty else { return [] }
      let rows = terms.map { name, meaning in "| `\(name)` | \(meaning) |" }
      return [(["| \(title) | Meaning |", "| --- | --- |"] + rows).joined(separator: "\n")]
    }
    var blocks = ["# Commands", "Generated from the commands' declarations by `make docs`.", root.details ?? ""]
    for (title, entries) in [commonFlags] + sections {
      blocks += ["## \(title)"] + table("Name", entries)
    }
    for (title, commands) in groups {
      blocks.append("## \(title)")
      for command in commands {
        blocks +=
          ["### `\(command.usage)`", command.description]
          + table("Flag", command.options.terms)
        blocks.append(command.examples.map { "    \(name) \($0)" }.joined(separator: "\n"))
      }
    }
    return blocks.joined(separator: "\n\n") + "\n"
  }
}

extension Command {
  fileprivate var description: String {
    [summary, details, olderName.map { "Its older name, \($0), works too." }].compactMap { $0 }.joined(separator: " ")
  }
}

extension [Option] {
  fileprivate var terms: [(String, String)] {
    map { option in (option.usage, option.summary + (option.olderName.map { " --\($0) works too." } ?? "")) }
  }
}
