import MovieSwiftCore
import Platform

extension Template {
  fileprivate static let openGraph: Template = Template("open-graph")
}

/// What a chat or a social site shows for a link to a page, in the terms of Open Graph.
struct LinkPreview: Sendable {
  static let descriptionLength: Int = 200

  let title: String
  let description: String
  /// TMDB's path of the poster that stands for the page.
  var poster: String?

  /// `file` and `posterFile` are paths within the site. Open Graph takes only absolute addresses, so a site with no
  /// address has no picture in its previews.
  func tags(file: String, posterFile: String?, site: SiteIdentity) -> HTML {
    let properties: KeyValuePairs<String, String?> = [
      "type": "website", "title": title, "description": description.nonEmpty, "site_name": site.title,
      "url": site.address.map { $0 + file },
      "image": site.address.flatMap { address in posterFile.map { address + $0 } },
    ]
    return properties.compactMap { name, value in value.map { Template.openGraph(["name": name, "value": $0]) } }.html
  }
}
