-- Chapter 2. A key opens the hall, and three levers raise the way to the well. In a sector level, z is up.
local d = diorama
local story = require "story"

story.chapter("sounds/deep.wav", "keep")
story.define_ember("sprites/ember.anim.json", 0.6)
d.define("Arrow", {look = "sprites/arrow.anim.json", width = 0.7, height = 0.8})
local clunk, rumble = d.sound("sounds/lever.wav"), d.sound("sounds/rumble.wav")

local arrow ---@type Entity?

---Sets the goal, and hangs the arrow over it.
---@param text string
---@param x number
---@param y number
---@param z number
local function goal(text, x, y, z)
  story.goal(text)
  arrow = arrow or d.spawn("Arrow", x, y, z)
  arrow:move(x, y, z)
end

---@param self Entity
---@param other Entity
local function face(self, other)
  local x, y = self:position()
  local to_x, to_y = other:position()
  self:turn(math.deg(math.atan(to_y - y, to_x - x)))
end

story.define_person("Warden", face, function(self)
  story.talk(self, d.state.key and {"My key! Go in, and mind the levers: each moves more than one pier."} or {
    "The flame? Down the well, beyond the hall. But I left the hall's key in the gallery.",
    "Take the lift on the right, past the bridge, and then cross over.",
  })
end)

d.define("Key", {
  look = "sprites/key.anim.json", width = 1.3, height = 1.3,
  start = function(self)
    if d.state.key then self:remove() end
  end,
  touch = function(self)
    self:remove()
    story.achieve("key")
    d.say("The key to the hall! Go on along the gallery, and jump down.", 5)
  end,
})

-- Each lever turns over some of the four piers. All must stand.
local MOVES = {left = {1, 2}, middle = {1, 4}, right = {2, 3, 4}}
local standing = {false, true, false, false}
local solved = false

d.define("Lever", {
  look = "sprites/lever.anim.json", width = 1, height = 1.25,
  use = function(self)
    if solved then return end
    self.pulled = not self.pulled
    self:set("on", self.pulled and 1 or 0)
    clunk:play()
    for _, pier in ipairs(MOVES[self.name]) do
      standing[pier] = not standing[pier]
      d.floor("pier-" .. pier, standing[pier] and 0 or -2.4, 2.5)
    end
    solved = standing[1] and standing[2] and standing[3] and standing[4]
    if not solved then return end
    rumble:play()
    d.say("The piers lock together, and the far door opens.", 4)
    d.floor("well", 0, 8)
    d.find("well-door"):open()
  end,
})

-- The goal follows from where things stand, so it is right whatever the player has done.
local opened, sunk = false, false
d.on("step", function()
  local x, y, z = d.player():position()
  if sunk then goal("Go into the cave", 64, 8, -10.4)
  elseif solved then goal("Cross the piers, and stand in the well", 49.3, 8, 1.8)
  elseif opened then goal("Raise all four piers: F pulls a lever", 30.3, 11.3, 2)
  elseif d.state.key and z > 4 and x > 22 then goal("Go back to the court", 24.5, 17, 5.8)
  elseif d.state.key then goal("Unlock the great door", 21.3, 8, 2.4)
  elseif z < 5 then goal("Ride the lift up to the wall", 14.5, 17, 2)
  elseif y > 1 and x < 22 then goal("Cross the bridge", 11.5, -1, 5.8)
  elseif y < 1 then goal("Find the key in the gallery", 24.5, -1.5, 5.8)
  else goal("Find the key in the gallery", 24.5, 8, 6.3)
  end
end)

d.on("start", function()
  d.find("great-door"):lock()
  d.find("well-door"):lock()
  d.find("porch"):on("enter", function()
    if opened then return end
    if not d.state.key then return d.say("Locked. The key is in the gallery, above.", 4) end
    opened = true
    rumble:play()
    d.find("great-door"):open()
    d.after(60, function()
      if not solved then d.say("The warden calls: the middle lever only makes trouble!", 6) end
    end)
  end)
  d.find("platform"):on("enter", function()
    if not solved or sunk then return end
    sunk = true
    rumble:play()
    d.floor("well", -12, 3)
  end)
end)
