import MovieSwiftCore
import MoviesServices
import MoviesSite
import Platform
import ServerKit

/// The app's templates, by name. They are in `Web/app.html`.
let templates: TemplateFile = TemplateFile(PackageResources.app_html)

extension Address: HTMLConvertible {
  func write(to markup: inout [UInt8]) { text.write(to: &markup) }
}

/// The sections that every page links to.
enum Tab: String, CaseIterable {
  case home, diary, wishlist, lists, shelf, stats

  var address: Address {
    switch self {
    case .home: .home
    case .wishlist: .list(rawValue)
    case .diary, .lists, .shelf, .stats: Address(rawValue)
    }
  }
}

extension Visit {
  /// A page of the app, with its tabs, its search and the outcome of the change that led to it.
  func page(_ title: String, under current: Tab? = nil, status: Int = 200, _ body: any HTMLConvertible...) throws
    -> WebResponse
  {
    let tabs = Tab.allCases.map { tab in
      templates["tab"]([
        "address": tab.address, "icon": tab.rawValue, "name": tab.rawValue.startingUpper,
        "current": tab == current ? "page" : "false",
      ])
    }
    let frame = templates["frame"]([
      "tabs": tabs, "query": request.path == "/search" ? self["q"] : nil,
      "list": request.path == "/search" ? self["list"] : nil,
      "outcome": try outcome(), "body": body.map { $0.html }, "offlineForm": ViewingForm.offline,
      "notice": About.tmdbNotice,
    ])
    return .html(templates["page"](["title": title, "body": frame]), status: status)
  }

  /// It reads nothing from the library, which may be what is at fault.
  func page(for problem: Problem) -> WebResponse {
    let body = templates["problem"](["cause": problem.cause, "nextStep": problem.nextStep])
    return .html(templates["page"](["title": "That did not work", "body": body]), status: problem.status)
  }

  var markup: FilmMarkup {
    let (posters, canFetch) = (services.posters, canAskTMDB)
    return FilmMarkup(
      posterAddress: { path in
        canFetch || posters.file(for: path) != nil ? "poster" + path.percentEncoded(keeping: "/") : nil
      },
      pageAddress: { Address.film($0).text })
  }

  var canAskTMDB: Bool { services.api.unavailableReason == nil && !services.api.host.isDown }

  func heading(_ title: String, facts: String? = nil, text: HTML? = nil) -> HTML {
    templates["heading"](["title": title, "facts": facts, "text": text])
  }

  func hint(_ text: String) -> HTML { templates["hint"](["text": text]) }

  func linkButton(_ name: String, to address: Address) -> HTML {
    templates["link-button"](["address": address, "name": name])
  }

  /// Returns the part of the items that the address asks for, and links to the parts before and after it.
  func paged<Item>(_ items: (_ limit: Int) throws -> [Item]) rethrows -> (items: [Item], links: HTML) {
    let size = 60
    let number = (self["page"]?.digits ?? 1).clamped(to: 1...100_000)
    let all = try items(number * size + 1)
    let here = Address(of: request)
    let links = [
      number > 1 ? linkButton("Previous", to: here.with("page", String(number - 1))) : nil,
      all.count > number * size ? linkButton("Next", to: here.with("page", String(number + 1))) : nil,
    ]
    return (Array(all.dropFirst((number - 1) * size).prefix(size)), templates["buttons"](["buttons": links]))
  }
}
