import Foundation

let repository = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../..").standardized
let fixtures = repository.appending(path: "Tests/Fixtures")
let samplePoster = try! Data(contentsOf: fixtures.appending(path: "poster.jpg"))
