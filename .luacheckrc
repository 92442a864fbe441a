std = "luajit"

-- What MoonLoader and SAMPFUNCS give a script. Tests reach them only through the stand-in.
stds.moonloader = {
  globals = { "main" },
  read_globals = {
    "addEventHandler", "localClock", "lua_thread", "thisScript", "wait",
    "isSampAvailable", "sampAddChatMessage", "sampGetGamestate", "sampRegisterChatCommand",
    "raknetBitStreamGetNumberOfBytesUsed", "raknetBitStreamReadBuffer", "raknetBitStreamResetReadPointer",
    "raknetBitStreamWriteBuffer", "raknetDeleteBitStream", "raknetNewBitStream", "raknetSendRpcEx",
  },
}

files["mods/moonloader/knight/game.lua"] = { std = "+moonloader" }
files["gamemodes/*/mod/*.lua"] = { std = "+moonloader" }
files["internal/tool/scaffold/template/mod/*.lua"] = { std = "+moonloader" }
