---@meta
-- Diorama's API, for the Lua language server. The manual is docs/lua.md.

---@alias diorama.Action "forward"|"back"|"left"|"right"|"turn-left"|"turn-right"|"up"|"down"|"jump"|"run"|"attack"|"use"|"fly"|"dash"|"fire"|"enter"|"pause"|"colliders"|"regions"|"click"|"right-click"

---@class diorama
---@field state table<string, any> Plain data that goes through doors and survives reloads.
diorama = {}

---@class diorama.Entity
---@field name string
---@field category string
---@field state string
---@field frame integer
---@field removed boolean
---@field [string] any Its properties, and any field of your own.
local Entity = {}

---@class diorama.Sound
local Sound = {}

---@class diorama.Door
local Door = {}

---@class diorama.Definition
---@field look? string A sprite, texture, sheet, animator or model, named as the world's file names its own.
---@field clip? string The clip or state that it starts in.
---@field width? number 1 unless given.
---@field height? number The width unless given.
---@field solid? boolean
---@field directional? boolean A sprite in a 3D world has eight views.
---@field bright? boolean A sprite in a 3D world is not shaded.
---@field dynamic? boolean Physics moves it.
---@field properties? table<string, number|string|boolean> Defaults for what the world's file may give it.
---@field start? fun(self: diorama.Entity)
---@field step? fun(self: diorama.Entity, dt: number)
---@field touch? fun(self: diorama.Entity, other: diorama.Entity)
---@field use? fun(self: diorama.Entity)
---@field event? fun(self: diorama.Entity, name: string)

---Declares a category that the world's file and `spawn` can use. Top level only.
---@param category string
---@param definition diorama.Definition
function diorama.define(category, definition) end

---Declares a handler for the whole world. Top level only.
---@param what "start"
---@param handler fun()
---@overload fun(what: "step", handler: fun(dt: number))
---@overload fun(what: "event", handler: fun(entity: diorama.Entity, name: string))
function diorama.on(what, handler) end

---Declares a sound, by its path from this file. Top level only.
---@param path string
---@param options? {loop?: boolean}
---@return diorama.Sound
function diorama.sound(path, options) end

---Declares a way to "FILE", "FILE#SPOT" or "#SPOT", from this file. Top level only.
---@param to string
---@return diorama.Door
function diorama.door(to) end

---@return diorama.Entity?
function diorama.player() end

---@param name string
---@return diorama.Entity?
function diorama.find(name) end

---@param category string
---@return diorama.Entity[]
function diorama.all(category) end

---Makes an entity of a category that `define` declared, and runs its `start`.
---@param category string
---@param x number
---@param y number
---@param z? number
---@param fields? table<string, any>
---@return diorama.Entity? entity
---@return string? why
---@overload fun(category: string, x: number, y: number, fields: table<string, any>): diorama.Entity?, string?
function diorama.spawn(category, x, y, z, fields) end

---Where something would rest, below or above this point.
---@param x number
---@param y number
---@param z? number
---@return number? x
---@return number y
---@return number z
function diorama.ground(x, y, z) end

---Starts a sector's floor towards a height.
---@param sector string
---@param z number
---@param speed number Units a second.
---@return boolean done
---@return string? why
function diorama.floor(sector, z, speed) end

---Starts a sector's ceiling towards a height.
---@param sector string
---@param z number
---@param speed number Units a second.
---@return boolean done
---@return string? why
function diorama.ceiling(sector, z, speed) end

---Shows a caption.
---@param text string
---@param seconds? number 4 unless given.
function diorama.say(text, seconds) end

---Shows text until it is changed.
---@param text? string
function diorama.status(text) end

---Ends the game.
---@param text? string
function diorama.finish(text) end

---@param seconds number
---@param handler fun()
function diorama.after(seconds, handler) end

---@return number seconds
function diorama.time() end

---@param action diorama.Action
---@return boolean
function diorama.held(action) end

---Whether it went down in this step.
---@param action diorama.Action
---@return boolean
function diorama.pressed(action) end

---Saves `diorama.state`.
---@param slot? string
---@return boolean done
---@return string? why
function diorama.save(slot) end

---Gives what was saved, and leaves `diorama.state` alone.
---@param slot? string
---@return table<string, any>?
function diorama.load(slot) end

function Sound:play() end

function Sound:stop() end

---Travels, after this step.
function Door:enter() end

---@return number x
---@return number y
---@return number z
function Entity:position() end

---@param other diorama.Entity
---@return number
function Entity:distance(other) end

---Moves it to a position.
---@param x number
---@param y number
---@param z? number Unchanged unless given.
---@return boolean done
---@return string? why
function Entity:move(x, y, z) end

---@param yaw number Degrees, as a camera's.
---@return boolean done
---@return string? why
function Entity:turn(yaw) end

---Sets its velocity.
---@param vx number
---@param vy number
---@param vz? number
---@return boolean done
---@return string? why
function Entity:push(vx, vy, vz) end

---Sets a parameter of its animator. With no value it fires a trigger.
---@param parameter string
---@param value? number|boolean
---@return boolean done
---@return string? why
function Entity:set(parameter, value) end

---@return boolean done
---@return string? why
function Entity:remove() end

---@return boolean done
---@return string? why
function Entity:open() end

---@return boolean done
---@return string? why
function Entity:close() end

---Locks a door against the player.
---@return boolean done
---@return string? why
function Entity:lock() end

---@return boolean done
---@return string? why
function Entity:unlock() end

---@param name string
---@return boolean done
---@return string? why
function Entity:emit(name) end

---@param what "step"|"touch"|"use"|"enter"|"exit"|"locked"|string Or the name of any other event.
---@param handler fun(self: diorama.Entity, ...: any) "step" adds the seconds, and "touch" the other entity.
---@return boolean done
---@return string? why
function Entity:on(what, handler) end
