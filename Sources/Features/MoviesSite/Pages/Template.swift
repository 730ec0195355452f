import Platform

/// The templates of some files that are built into the program. Each is a `<template id="…">`.
package struct TemplateFile: Sendable {
  private var templates: [String: Template] = [:]

  package init(_ files: [UInt8]...) {
    for block in files.flatMap({ String(decoding: $0, as: UTF8.self).split(separator: "<template id=\"").dropFirst() })
    {
      let name = block.prefix { $0 != "\"" }
      let end = block.firstRange(of: "</template>")?.lowerBound ?? block.endIndex
      templates[String(name)] = Template(source: block[..<end].dropFirst(name.count + "\">".count))
    }
  }

  package subscript(name: String) -> Template {
    guard let template = templates[name] else { preconditionFailure("There is no template \(name).") }
    return template
  }
}

/// A piece of markup from a `Web` folder, with a slot wherever it has `{{name}}`.
package struct Template: Sendable {
  private static let ofSite: TemplateFile = TemplateFile(
    PackageResources.films_html, PackageResources.review_html, PackageResources.site_html)

  /// The fixed markup around the slots, so there is one more of these than of slots.
  private let literals: [[UInt8]]
  private let slots: [String]

  init(_ name: String) { self = Self.ofSite[name] }

  init(source: Substring) {
    let pieces = source.split(separator: "{{", omittingEmptySubsequences: false)
    slots = pieces.dropFirst().map { piece in String(piece.prefix { $0 != "}" }) }
    let texts =
      [pieces[0]] + zip(pieces.dropFirst(), slots).map { piece, slot in piece.dropFirst(slot.count + "}}".count) }
    literals = texts.map { Array($0.utf8) }
  }

  /// Fills the slots, escaping any text. A value is never searched for further slots.
  package func callAsFunction(_ values: KeyValuePairs<String, any HTMLConvertible> = [:]) -> HTML {
    var markup = literals[0]
    markup.reserveCapacity(512)
    for (index, slot) in slots.enumerated() {
      guard let value = values.first(where: { $0.key == slot })?.value else {
        preconditionFailure("Nothing fills the slot \(slot).")
      }
      value.write(to: &markup)
      markup += literals[index + 1]
    }
    return HTML(trusted: markup)
  }
}

/// The style sheets and the script.
package enum WebFiles {
  static let reviewStyle: [UInt8] = PackageResources.look_css + PackageResources.review_css
  package static let siteStyle: [UInt8] = reviewStyle + PackageResources.site_css
  static let script: [UInt8] = PackageResources.site_js
}
