import MovieSwiftCore
import MoviesCatalog
import MoviesSite
import Platform
import ServerKit

extension Route {
  /// The app's own files hold nothing of the user's. A phone fetches the manifest and the icon with no cookie.
  static let files: [Route] = [
    file("app.css", "text/css; charset=utf-8", WebFiles.siteStyle + PackageResources.app_css),
    file("app.js", "text/javascript; charset=utf-8", PackageResources.app_js),
    file("worker.js", "text/javascript; charset=utf-8", PackageResources.worker_js),
    file("app.webmanifest", "application/manifest+json", PackageResources.app_webmanifest),
    file("icon.png", "image/png", PackageResources.icon_png),
    .get("/poster/*") { visit in
      let file = try await visit.services.pictures.file(at: "/" + visit.wildcard)
      let bytes = try Files.read(file, limit: HTTPResponse.sizeLimit)
      var response = WebResponse(200, type: bytes.first == 0xff ? "image/jpeg" : "image/png", body: bytes)
      response.headers["Cache-Control"] = "private, max-age=604800"
      return response
    },
  ]

  private static func file(_ name: String, _ type: String, _ bytes: [UInt8]) -> Route {
    let version = String(bytes.stableHash, radix: 16)
    return .get("/" + name, for: .anyone) { visit in
      visit.unlessCached(version: version) { WebResponse(200, type: type, body: bytes) }
    }
  }
}

extension Visit {
  /// Makes the response only if the browser's copy is of another version.
  func unlessCached(version: String, _ make: () throws -> WebResponse) rethrows -> WebResponse {
    let tag = "\"\(version)\""
    var response = request.headers["if-none-match"]?.contains(tag) == true ? WebResponse(304) : try make()
    response.headers["ETag"] = tag
    response.headers["Cache-Control"] = "private, no-cache"
    return response
  }
}
