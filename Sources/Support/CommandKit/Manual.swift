import Platform

/// The reference, from the same declarations as the parser and the help.
extension Program {
  private var commonFlags: (title: String, terms: [(String, String)]) { ("Flags for every command", options.terms) }

  /// `sections` follow the commands, each a list of names and their meanings.
  package func manPage(version: String, sections: [(title: String, terms: [(String, String)])]) -> String {
    func text(_ text: String) -> String {
      "\\&"
        + text.replacing("…", with: "...").unicodeScalars.map { scalar in
          scalar == "\\"
            ? "\\e"
            : scalar == "-"
              ? "\\-"
              : scalar.isASCII ? String(scalar) : "\\[u\(Int(scalar.value).padded(to: 4, radix: 16).uppercased())]"
        }.joined()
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
      terms.isEmpty
        ? []
        : [(["| \(title) | Meaning |", "| --- | --- |"] + terms.map { "| `\($0)` | \($1) |" }).joined(separator: "\n")]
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
  fileprivate var description: String { [summary, details].compactMap { $0 }.joined(separator: " ") }
}

extension [Option] {
  fileprivate var terms: [(String, String)] { map { ($0.usage, $0.summary) } }
}
