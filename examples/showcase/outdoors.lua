-- What the island's two scenes share. On terrain, y is up.
local d = diorama
local story = require "story"
local outdoors = {}

story.define_ember("sprites/ember.anim.json", 0.9)
d.define("Marker", {look = "models/marker.glb", clip = "spin"})

---@param self Entity
---@param other Entity
function outdoors.face(self, other)
  local x, _, z = self:position()
  local to_x, _, to_z = other:position()
  self:turn(math.deg(math.atan(x - to_x, z - to_z)))
end

---Walks over the ground towards a point, and stops `gap` short of it.
---@param self Entity
---@param to_x number
---@param to_z number
---@param stride number
---@param gap number
function outdoors.walk(self, to_x, to_z, stride, gap)
  local x, y, z = self:position()
  local dx, dz = to_x - x, to_z - z
  local distance = math.sqrt(dx * dx + dz * dz)
  self:set("speed", distance > gap + 0.01 and 1 or 0)
  if distance <= gap then return end
  local share = math.min(stride, distance - gap) / distance
  self:turn(math.deg(math.atan(-dx, -dz)))
  self:move(d.ground(x + dx * share, y, z + dz * share))
end

---Lays an ember at each x and z, to show the way.
---@param points number[][]
function outdoors.trail(points)
  for _, point in ipairs(points) do
    local x, y, z = d.ground(point[1], 50, point[2])
    d.spawn("Ember", x, y + 0.5, z)
  end
end

local marker, target ---@type Entity?, Entity?

---Sets the goal, and stands a shaft of light on it.
---@param text string
---@param entity Entity
function outdoors.goal(text, entity)
  story.goal(text)
  marker, target = marker or d.spawn("Marker", entity:position()), entity
end

d.on("step", function()
  if marker and target then marker:move(target:position()) end
end)

return outdoors
