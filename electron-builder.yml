# `npm run package` makes this system's installers in release/. docs/install.md explains the choices.
appId: org.kiln.Kiln
productName: Kiln
copyright: Copyright © 2026 The Kiln contributors
artifactName: ${name}-${version}-${os}-${arch}.${ext}
icon: resources/icon.png
directories:
  output: release
  buildResources: packaging
publish: null

files:
  - out/{main,preload,renderer}/**
  - resources/**
  - LICENSE
  - '!**/node_modules/{electron,@webgpu}{,/**}'
  # Dawn comes built for every system. Each package is made on its own, and keeps that one.
  - '!**/node_modules/webgpu/dist/!(${platform}-${arch}|${platform}-universal)/**'

# Dawn is a Node-API addon, and so fits any Electron as it is.
npmRebuild: false

asarUnpack:
  - '**/*.{node,dll,wasm}'
  - out/main/{worker,digester}-*.js
  # The open world is watched, which cannot be done inside an archive.
  - resources/**

electronFuses:
  runAsNode: false
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  # Kiln sets no cookies, and on macOS this would ask for the keychain at every start of an unsigned build.
  enableCookieEncryption: false

linux:
  target: [AppImage, deb]
  # `kiln` is left to the command line.
  executableName: kiln-editor
  icon: resources/icon.svg
  category: Graphics;3DGraphics
  maintainer: The Kiln contributors
  synopsis: A world editor
  syncDesktopName: true
  fileAssociations:
    - ext: world.json
      name: Kiln world
      description: Kiln world
      mimeType: application/x-kiln-world+json

# macOS and Windows know a file by its last extension alone. Kiln offers itself under "Open With" for
# .json, and does not become the program for all such files.
mac:
  target: dmg
  category: public.app-category.graphics-design
  # Ad hoc, so that it starts on Apple's chips with no certificate.
  identity: '-'
  hardenedRuntime: false
  fileAssociations:
    - ext: json
      name: Kiln world
      role: Editor
      rank: Alternate

win:
  target: nsis
nsis:
  include: packaging/installer.nsh
