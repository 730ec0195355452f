/// A piece of a help page. The caller lays it out for its own terminal.
package enum HelpBlock: Equatable {
  case heading(String)
  case paragraph(String)
  /// A command line for the user to type, which must not be wrapped.
  case example(String)
  case terms([Term])

  package struct Term: Equatable {
    package let name: String
    package let meaning: String
  }
}

extension Program {
  /// A few lines that say where to start.
  package var shortHelp: [HelpBlock] {
    [.paragraph("\(name): \(summary)"), .heading("Examples")] + examples(of: root)
      + [.paragraph("Run `\(name) --help` to see what it can do.")]
  }

  /// Returns the help page for the command, or the family of commands, that `words` name.
  package func help(for words: [String]) -> [HelpBlock] {
    guard !words.isEmpty else { return overview }
    var blocks: [HelpBlock] = []
    if let command = commands.first(where: { $0.words == words }) {
      blocks += [.paragraph(command.summary), .heading("Usage"), .example("\(name) \(command.usage)")]
      if let details = command.details { blocks.append(.paragraph(details)) }
      let flags = command.options.filter { !$0.isSuperseded }
      if !flags.isEmpty { blocks += [.heading("Flags"), terms(flags)] }
      blocks += [.heading("Examples")] + examples(of: command)
    }
    let family = commands.filter { $0.words.count > words.count && $0.words.starts(with: words) }
    if !family.isEmpty { blocks += [.heading("Commands"), terms(family)] }
    return blocks + [.paragraph("Run `\(name) help all` for the flags that every command takes.")]
  }

  /// The first help page, which is meant to fit one screen.
  private var overview: [HelpBlock] {
    let more =
      "Run `\(name) help all` for every command, and `\(name) COMMAND --help` for a command's flags and examples."
    return [.paragraph("\(name): \(summary)")] + highlights.flatMap { [.heading($0.title), terms($0.commands)] }
      + [.heading("Examples")] + examples(of: root) + [root.summary, more, notice].map(HelpBlock.paragraph)
  }

  /// The page of `help all`.
  package var everyCommand: [HelpBlock] {
    [.paragraph("\(name): \(summary)")]
      + groups.flatMap { [.heading($0.title), terms($0.commands)] }
      + [.heading("Flags for every command"), terms(options)]
      + [root.details, "Run `\(name) COMMAND --help` for a command's flags and examples.", notice]
      .compactMap { $0.map(HelpBlock.paragraph) }
  }

  private func examples(of command: Command<Context>) -> [HelpBlock] {
    command.examples.map { .example("\(name) \($0)") }
  }

  private func terms(_ options: [Option]) -> HelpBlock {
    .terms(options.map { HelpBlock.Term(name: $0.usage, meaning: $0.summary) })
  }

  private func terms(_ commands: [Command<Context>]) -> HelpBlock {
    .terms(commands.map { HelpBlock.Term(name: $0.name, meaning: $0.summary) })
  }
}
