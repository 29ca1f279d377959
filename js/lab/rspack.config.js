// Added to Jupyter's own configuration, which expects JavaScript.
module.exports = {
  resolve: { extensions: [".ts", ".tsx", "..."], symlinks: false },
  // The default ids are hashes, some of them of absolute paths, so each clone would differ.
  optimization: { moduleIds: "natural", chunkIds: "natural" },
  module: {
    rules: [
      {
        test: /\.tsx?$/,
        loader: "builtin:swc-loader",
        options: {
          jsc: {
            target: "es2022",
            transform: { react: { runtime: "automatic", importSource: "preact" } },
          },
        },
      },
    ],
  },
};
