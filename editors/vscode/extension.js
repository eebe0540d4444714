// Starts "c5xsim dap" for each debugging session.
const vscode = require("vscode");

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.debug.registerDebugAdapterDescriptorFactory("c5x", {
      createDebugAdapterDescriptor: (session) =>
        new vscode.DebugAdapterExecutable(vscode.workspace.getConfiguration("c5xsim").get("path"), ["dap"], {
          cwd: session.workspaceFolder?.uri.fsPath,
        }),
    }),
  );
};
