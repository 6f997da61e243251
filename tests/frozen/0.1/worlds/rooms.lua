-- Calls all of the script API, and keeps what it is told in the state.
local d = diorama
local words = require("parts.words")
local blip = d.sound("art/blip.wav", {loop = true})
local way = d.door("slopes.json#mouth")
d.state.seen = {}

---@param key string
---@param value any
local function note(key, value) d.state.seen[key] = value end

d.define("Gem", {
  look = "hero.anim.json", clip = "idle", width = 0.5, height = 0.75, solid = false, directional = false, dynamic = false,
  properties = {worth = 2},
  ---@param self diorama.Entity
  start = function(self) note("worth of " .. self.name, self.worth) end,
  ---@param self diorama.Entity
  ---@param dt number
  step = function(self, dt) note("dt", dt) note("pose", {self.state, tostring(self.frame)}) end,
  ---@param self diorama.Entity
  ---@param other diorama.Entity
  touch = function(self, other) self:remove() note("touched", {other.category, tostring(self.removed)}) end,
  ---@param self diorama.Entity
  use = function(self) note("used", self.name) end,
  ---@param name string
  event = function(_, name) note("heard " .. name, true) end,
})

d.on("start", function()
  local player, gate = assert(d.player()), assert(d.find("gate"))
  local near = assert(d.spawn("Gem", 3, 5, 0.5, {name = "near"}))
  local far = assert(d.spawn("Gem", 6, 2, 0.5, {name = "far", worth = 7}))
  note("done", {far:move(6, 1), far:turn(45), far:set("speed", 1), far:emit("glint"), gate:lock(), gate:unlock(),
                player:push(0.5, 0, 0), d.floor("under", 0.25, 1), d.ceiling("under", 2, 1)})
  note("no door", {type(far.open), type(far.close)})
  note("far", {far:position()})
  note("distance", near:distance(far))
  note("ground", {d.ground(9, 5, 4)})
  note("gems", #d.all("Gem"))
  note("chance", math.random(1000))
  note("saved", d.load("old"))
  far:on("step", function() note("stepped", true) end)
  blip:play()
  d.status(words.greeting)
  d.after(0.25, function() blip:stop() d.say(("At %.2f"):format(d.time()), 9) end)
  d.after(1.5, function() note("save", d.save("new")) d.finish(words.farewell) end)
  d.after(60, function() way:enter() end)
end)
d.on("step", function()
  if d.pressed("jump") then note("running jump", d.held("forward")) end
end)
---@param entity diorama.Entity
---@param name string
d.on("event", function(entity, name) note("last of " .. entity.category, name) end)
